import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.util.List;

/** Tests that a client which is not pointed at the emulator comes to its proxy. */
final class ProxyTest {
  private static final URI EMULATOR = URI.create(System.getenv("GCPSIM_URL"));

  public static void main(String[] args) throws IOException {
    onlyAllowedHostsAreDirect();
    requestToAnotherHostIsRefused();
  }

  // This asks the JVM which way it would go, and connects to nothing.
  private static void onlyAllowedHostsAreDirect() {
    var proxy = new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(EMULATOR.getHost(), EMULATOR.getPort()));
    for (var url : List.of("https://www.googleapis.com", "http://storage.googleapis.com", "https://accounts.google.com")) {
      Expect.equal(ProxySelector.getDefault().select(URI.create(url)), List.of(proxy));
    }
    for (var url : List.of(EMULATOR.toString(), "https://github.com", "https://api.github.com")) {
      Expect.equal(ProxySelector.getDefault().select(URI.create(url)), List.of(Proxy.NO_PROXY));
    }
  }

  // The file "hosts" puts this name on loopback, so a request that missed the proxy would stay on the machine too.
  private static void requestToAnotherHostIsRefused() throws IOException {
    var storage = Api.at("https://elsewhere.test:" + EMULATOR.getPort(), "storage/v1/");
    try {
      throw new AssertionError("got " + storage.request("GET", "b/any").execute());
    } catch (IOException e) {
      Expect.equal(e.getMessage(), "Unable to tunnel through proxy. Proxy returns \"HTTP/1.1 403 Forbidden\"");
    }
  }
}
