import com.google.api.client.json.GenericJson;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Tests Google's API client against the emulator's Compute Engine. */
final class ComputeTest {
  private static final String GLOBAL = "projects/" + System.getenv("GOOGLE_CLOUD_PROJECT") + "/global/";
  private static final String NETWORKS = GLOBAL + "networks";

  private final Api compute;

  private ComputeTest() throws IOException {
    compute = Api.at("compute/v1/");
  }

  public static void main(String[] args) throws IOException {
    var test = new ComputeTest();
    test.networkIsCreatedReadPatchedListedAndDeleted();
    test.longQueryIsSentAsAForm();
    test.repeatedRequestIsIgnored();
  }

  private void networkIsCreatedReadPatchedListedAndDeleted() throws IOException {
    var path = NETWORKS + "/vpc";
    await(compute.request("POST", NETWORKS, Map.of("name", "vpc", "autoCreateSubnetworks", false)));

    var routing = Map.of("routingMode", "GLOBAL");
    await(compute.request("PATCH", path, Map.of("routingConfig", routing)));
    var network = compute.request("GET", path).execute();
    Expect.equal(network.get("autoCreateSubnetworks"), false);
    Expect.equal(((Map<?, ?>) network.get("routingConfig")).get("routingMode"), "GLOBAL");
    Expect.equal(compute.request("GET", NETWORKS).names(), List.of("default", "vpc"));

    await(compute.request("DELETE", path));
    Expect.error(compute.request("GET", path), 404);
  }

  // The client turns a GET whose URL is over 2,048 characters into a POST.
  private void longQueryIsSentAsAForm() throws IOException {
    var list = compute.request("GET", NETWORKS);
    Expect.equal(list.set("filter", "name = " + "x".repeat(2048)).names(), List.of());
    Expect.equal(list.set("filter", "name != " + "x".repeat(2048)).names(), List.of("default"));
  }

  private void repeatedRequestIsIgnored() throws IOException {
    var insert = compute.request("POST", NETWORKS, Map.of("name", "once", "autoCreateSubnetworks", false));
    insert.set("requestId", UUID.randomUUID().toString());
    Expect.equal(await(insert).get("name"), await(insert).get("name"));
    Expect.error(insert.set("requestId", UUID.randomUUID().toString()), 409);
  }

  /** Executes a request, and returns its operation once that has succeeded. */
  private GenericJson await(Api.Request request) throws IOException {
    var started = request.execute();
    var operation = compute.request("POST", GLOBAL + "operations/" + started.get("name") + "/wait").execute();
    Expect.equal(operation.get("status"), "DONE");
    Expect.equal(operation.get("error"), null);
    return operation;
  }
}
