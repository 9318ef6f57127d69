import com.google.api.client.googleapis.auth.oauth2.GoogleCredential;
import com.google.api.client.googleapis.services.json.AbstractGoogleJsonClient;
import com.google.api.client.googleapis.services.json.AbstractGoogleJsonClientRequest;
import com.google.api.client.http.AbstractInputStreamContent;
import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.api.client.json.GenericJson;
import com.google.api.client.json.gson.GsonFactory;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/**
 * A client of one API. Debian has Google's API client without the generated Storage and Compute
 * classes, so this extends the classes that they extend, which make every request.
 */
final class Api extends AbstractGoogleJsonClient {
  private Api(Builder builder) {
    super(builder);
  }

  /** Returns a client of the API at a path such as "storage/v1/". */
  static Api at(String servicePath) throws IOException {
    return at(System.getenv("GCPSIM_URL"), servicePath);
  }

  static Api at(String rootUrl, String servicePath) throws IOException {
    var builder = new Builder(servicePath);
    builder.setApplicationName("gcpsim-client-tests");
    builder.setBatchPath("batch/" + servicePath.replaceFirst("/$", ""));
    builder.setRootUrl(rootUrl);
    return builder.build();
  }

  Request request(String method, String path) {
    return new Request(method, path, null);
  }

  Request request(String method, String path, Map<String, ?> body) {
    return new Request(method, path, body);
  }

  /** Returns the request that uploads media, with metadata unless that is null. */
  Request upload(String path, Map<String, ?> metadata, AbstractInputStreamContent media) {
    var request = new Request("POST", "/upload/" + getServicePath() + path, metadata);
    request.attach(media);
    return request;
  }

  final class Request extends AbstractGoogleJsonClientRequest<GenericJson> {
    private Request(String method, String path, Map<String, ?> body) {
      super(Api.this, method, path, body, GenericJson.class);
    }

    @Override
    public Request set(String parameter, Object value) {
      super.set(parameter, value);
      return this;
    }

    private void attach(AbstractInputStreamContent media) {
      initializeMediaUpload(media);
    }

    void downloadTo(OutputStream out) throws IOException {
      initializeMediaDownload();
      set("alt", "media").executeMediaAndDownloadTo(out);
    }

    /** Executes a request for a list, and returns the names of its items. */
    List<?> names() throws IOException {
      var items = (List<?>) execute().getOrDefault("items", List.of());
      return items.stream().map(item -> ((Map<?, ?>) item).get("name")).toList();
    }
  }

  private static final class Builder extends AbstractGoogleJsonClient.Builder {
    Builder(String servicePath) throws IOException {
      super(new NetHttpTransport(), new GsonFactory(), "", servicePath, credentials(), false);
    }

    private static GoogleCredential credentials() throws IOException {
      var scopes = List.of("https://www.googleapis.com/auth/cloud-platform");
      return GoogleCredential.getApplicationDefault(new NetHttpTransport(), new GsonFactory()).createScoped(scopes);
    }

    @Override
    public Api build() {
      return new Api(this);
    }
  }
}
