"""Tests google-cloud-storage against the emulator that the environment names."""

import gzip
import random
import tempfile
import unittest
from collections.abc import Iterable
from pathlib import Path

from google.api_core import exceptions
from google.cloud import storage

# The smallest chunk of a resumable upload.
CHUNK_SIZE: int = 256 * 1024

client: storage.Client = storage.Client()


def names(resources: Iterable[storage.Bucket | storage.Blob]) -> list[str]:
    return [resource.name for resource in resources]


class StorageTest(unittest.TestCase):
    def test_a_bucket_is_created_read_patched_listed_and_deleted(self) -> None:
        bucket = client.create_bucket("life", location="europe-west1")
        with self.assertRaises(exceptions.Conflict):
            client.create_bucket("life")

        bucket.labels = {"team": "one"}
        bucket.versioning_enabled = True
        bucket.patch()
        stored = client.get_bucket("life")
        self.assertEqual(stored.location, "EUROPE-WEST1")
        self.assertEqual(stored.labels, {"team": "one"})
        self.assertTrue(stored.versioning_enabled)
        self.assertEqual(names(client.list_buckets(prefix="life")), ["life"])

        bucket.delete()
        self.assertFalse(bucket.exists())

    def test_an_object_is_uploaded_read_patched_and_deleted(self) -> None:
        bucket = client.create_bucket("objects")
        blob = bucket.blob("dir/a b+ü%.txt")
        blob.upload_from_string("hello", content_type="text/plain")
        with self.assertRaises(exceptions.PreconditionFailed):
            blob.upload_from_string("again", if_generation_match=0)

        blob.metadata = {"owner": "me"}
        blob.patch()
        stored = bucket.get_blob(blob.name)
        self.assertEqual(stored.content_type, "text/plain")
        self.assertEqual(stored.metadata, {"owner": "me"})
        self.assertEqual(stored.download_as_bytes(), b"hello")
        self.assertEqual(stored.download_as_bytes(start=1, end=3), b"ell")

        blob.delete()
        with self.assertRaises(exceptions.NotFound):
            bucket.blob(blob.name).download_as_bytes()

    def test_a_resumable_upload_comes_back_whole(self) -> None:
        blob = client.create_bucket("resumable").blob("big")
        data = random.randbytes(2 * CHUNK_SIZE + 1)
        with blob.open("wb", chunk_size=CHUNK_SIZE) as writer:
            writer.write(data)
        with blob.open("rb", chunk_size=CHUNK_SIZE) as reader:
            self.assertEqual(reader.read(), data)

    def test_a_file_is_uploaded_and_downloaded(self) -> None:
        blob = client.create_bucket("files").blob("big")
        data = random.randbytes(9 << 20)  # above 8 MiB, the upload is resumable
        with tempfile.TemporaryDirectory() as folder:
            sent, received = Path(folder, "sent"), Path(folder, "received")
            sent.write_bytes(data)
            blob.upload_from_filename(sent)
            blob.download_to_filename(received)
            self.assertTrue(received.read_bytes() == data, "the file came back different")

    def test_a_compressed_object_is_stored_compressed_and_read_plain(self) -> None:
        blob = client.create_bucket("compressed").blob("text")
        compressed = gzip.compress(b"hello")
        blob.content_encoding = "gzip"
        blob.upload_from_string(compressed)
        self.assertEqual(blob.download_as_bytes(), b"hello")
        self.assertEqual(blob.download_as_bytes(raw_download=True), compressed)

    def test_objects_are_copied_composed_listed_and_deleted_in_a_batch(self) -> None:
        bucket = client.create_bucket("listing")
        original = bucket.blob("a")
        original.upload_from_string("x")
        copy = bucket.copy_blob(original, bucket, "b")
        bucket.blob("dir/c").compose([original, copy])
        self.assertEqual(bucket.blob("dir/c").download_as_bytes(), b"xx")

        pages = bucket.list_blobs(page_size=2).pages
        self.assertEqual([names(page) for page in pages], [["a", "b"], ["dir/c"]])

        with client.batch():
            original.delete()
            copy.delete()
        self.assertEqual(names(bucket.list_blobs()), ["dir/c"])


if __name__ == "__main__":
    unittest.main()
