import com.google.api.client.googleapis.batch.json.JsonBatchCallback;
import com.google.api.client.googleapis.json.GoogleJsonError;
import com.google.api.client.googleapis.media.MediaHttpUploader;
import com.google.api.client.http.AbstractInputStreamContent;
import com.google.api.client.http.ByteArrayContent;
import com.google.api.client.http.HttpHeaders;
import com.google.api.client.http.InputStreamContent;
import com.google.api.client.json.GenericJson;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Tests Google's API client against the emulator's Cloud Storage. */
final class StorageTest {
  private static final String PROJECT = System.getenv("GOOGLE_CLOUD_PROJECT");
  private static final String TYPE = "application/octet-stream";
  private static final int CHUNK_SIZE = MediaHttpUploader.MINIMUM_CHUNK_SIZE;

  private final Api storage;
  private final byte[] data = new byte[2 * CHUNK_SIZE + 1];

  private StorageTest() throws IOException {
    storage = Api.at("storage/v1/");
    new Random(1).nextBytes(data);
  }

  public static void main(String[] args) throws IOException {
    var test = new StorageTest();
    test.bucketIsCreatedReadPatchedListedAndDeleted();
    test.objectIsUploadedReadPatchedListedAndDeleted();
    test.everyKindOfUploadComesBackWhole();
    test.batchIsAnsweredPartByPart();
  }

  private void bucketIsCreatedReadPatchedListedAndDeleted() throws IOException {
    createBucket("life");
    storage.request("PATCH", "b/life", Map.of("labels", Map.of("team", "one"))).execute();
    Expect.equal(storage.request("GET", "b/life").execute().get("labels"), Map.of("team", "one"));
    Expect.equal(storage.request("GET", "b").set("project", PROJECT).names(), List.of("life"));

    storage.request("DELETE", "b/life").executeUnparsed().disconnect();
    Expect.error(storage.request("GET", "b/life"), 404);
  }

  private void objectIsUploadedReadPatchedListedAndDeleted() throws IOException {
    createBucket("objects");
    var path = "b/objects/o/note";
    storage.upload("b/objects/o", Map.of("name", "note"), ByteArrayContent.fromString("text/plain", "hello")).execute();
    storage.request("PATCH", path, Map.of("metadata", Map.of("owner", "me"))).execute();
    var object = storage.request("GET", path).execute();
    Expect.equal(object.get("contentType"), "text/plain");
    Expect.equal(object.get("metadata"), Map.of("owner", "me"));
    Expect.equal(storage.request("GET", "b/objects/o").names(), List.of("note"));

    storage.request("DELETE", path).executeUnparsed().disconnect();
    Expect.error(storage.request("GET", path), 404);
  }

  // The client compresses each of these on the way, but for the chunks of a known length.
  private void everyKindOfUploadComesBackWhole() throws IOException {
    createBucket("uploads");
    var bytes = new ByteArrayContent(TYPE, data);
    var stream = new InputStreamContent(TYPE, new ByteArrayInputStream(data));
    roundTrip("media", null, bytes, true);
    roundTrip("multipart", Map.of("cacheControl", "no-store"), bytes, true);
    roundTrip("resumable", Map.of("cacheControl", "no-store"), bytes, false);
    roundTrip("unknown-length", null, stream, false);
  }

  private void roundTrip(String name, Map<String, ?> metadata, AbstractInputStreamContent media, boolean direct) throws IOException {
    var upload = storage.upload("b/uploads/o", metadata, media).set("name", name);
    upload.getMediaHttpUploader().setDirectUploadEnabled(direct).setChunkSize(CHUNK_SIZE);
    var object = upload.execute();
    Expect.equal(object.get("size"), String.valueOf(data.length));
    Expect.equal(object.get("contentEncoding"), null);

    var received = new ByteArrayOutputStream();
    storage.request("GET", "b/uploads/o/" + name).downloadTo(received);
    Expect.equal(received.toByteArray(), data);
  }

  private void batchIsAnsweredPartByPart() throws IOException {
    createBucket("batched");
    var answers = new ArrayList<Object>();
    var collect = new JsonBatchCallback<GenericJson>() {
      @Override
      public void onSuccess(GenericJson bucket, HttpHeaders headers) {
        answers.add(bucket.get("labels"));
      }

      @Override
      public void onFailure(GoogleJsonError error, HttpHeaders headers) {
        answers.add(error.getCode());
      }
    };
    var batch = storage.batch();
    storage.request("PATCH", "b/batched", Map.of("labels", Map.of("team", "one"))).queue(batch, collect);
    storage.request("GET", "b/missing").queue(batch, collect);
    batch.execute();
    Expect.equal(answers, List.of(Map.of("team", "one"), 404));
  }

  private void createBucket(String name) throws IOException {
    storage.request("POST", "b", Map.of("name", name)).set("project", PROJECT).execute();
  }
}
