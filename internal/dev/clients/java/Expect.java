import com.google.api.client.googleapis.json.GoogleJsonResponseException;
import java.io.IOException;
import java.util.Objects;

/** Assertions. */
final class Expect {
  private Expect() {}

  static void equal(Object got, Object want) {
    if (!Objects.deepEquals(got, want)) {
      throw new AssertionError("got " + got + ", want " + want);
    }
  }

  /** Executes a request, which must fail with this code in an error that the client can parse. */
  static void error(Api.Request request, int code) throws IOException {
    try {
      throw new AssertionError("got " + request.execute() + ", want error " + code);
    } catch (GoogleJsonResponseException e) {
      equal(e.getDetails().getCode(), code);
    }
  }
}
