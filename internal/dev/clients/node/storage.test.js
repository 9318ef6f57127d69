// @ts-check
"use strict";

const assert = require("node:assert/strict");
const { randomBytes } = require("node:crypto");
const { test } = require("node:test");
const { inspect } = require("node:util");

/** @type {typeof import("@google-cloud/storage")} The argument names the version's package. */
const { Storage } = require(process.argv[2]);

const storage = new Storage();

/** The smallest chunk of a resumable upload. */
const chunkSize = 256 * 1024;

/**
 * @param {string} name
 * @returns {Promise<import("@google-cloud/storage").Bucket>}
 */
async function newBucket(name) {
  const [bucket] = await storage.createBucket(name);
  return bucket;
}

/**
 * @param {{name: string}[]} resources
 * @returns {string[]}
 */
function names(resources) {
  return resources.map((resource) => resource.name);
}

test("a bucket is created, read, patched, listed and deleted", async () => {
  const [bucket] = await storage.createBucket("life", { location: "europe-west1", labels: { team: "one", old: "yes" } });
  await assert.rejects(storage.createBucket("life"), { code: 409 });

  await bucket.setMetadata({ labels: { team: "two", old: null }, versioning: { enabled: true } });
  const [metadata] = await storage.bucket("life").getMetadata();
  assert.equal(metadata.location, "EUROPE-WEST1");
  assert.deepEqual(metadata.labels, { team: "two" });
  assert.deepEqual(metadata.versioning, { enabled: true });

  const [buckets] = await storage.getBuckets({ prefix: "life" });
  assert.deepEqual(names(buckets), ["life"]);

  await bucket.delete();
  assert.deepEqual(await bucket.exists(), [false]);
});

test("an object is uploaded, read, patched and deleted", async () => {
  const bucket = await newBucket("objects");
  const file = bucket.file("dir/a b+ü%.txt");
  await file.save("hello", { resumable: false, contentType: "text/plain" });
  await assert.rejects(file.save("again", { resumable: false, preconditionOpts: { ifGenerationMatch: 0 } }), { code: 412 });

  await file.setMetadata({ metadata: { owner: "me" } });
  const [metadata] = await file.getMetadata();
  assert.equal(metadata.contentType, "text/plain");
  assert.deepEqual(metadata.metadata, { owner: "me" });
  assert.equal(String(await file.download()), "hello");
  assert.equal(String(await file.download({ start: 1, end: 3 })), "ell");

  await file.delete();
  await assert.rejects(file.download(), { code: 404 });
});

test("a resumable upload comes back whole", async () => {
  const bucket = await newBucket("resumable");
  const data = randomBytes(2 * chunkSize + 1);
  for (const [name, options] of Object.entries({ streamed: {}, chunked: { chunkSize } })) {
    await bucket.file(name).save(data, { resumable: true, ...options });
    const [got] = await bucket.file(name).download();
    assert.ok(got.equals(data), `${name} came back different`);
  }
});

test("a compressed object is stored compressed and read plain", async () => {
  const bucket = await newBucket("compressed");
  const text = "again ".repeat(1000);
  for (const resumable of [false, true]) {
    const file = bucket.file(`resumable-${resumable}`);
    await file.save(text, { gzip: true, resumable });
    const [metadata] = await file.getMetadata();
    assert.equal(metadata.contentEncoding, "gzip");
    assert.ok(Number(metadata.size) < text.length);
    assert.equal(String(await file.download()), text);
  }
});

test("objects are copied, composed and listed in pages", async () => {
  const bucket = await newBucket("listing");
  await bucket.file("a").save("x");
  await bucket.file("a").copy("b");
  await bucket.combine(["a", "b"], "dir/c");
  assert.equal(String(await bucket.file("dir/c").download()), "xx");

  const [first, next] = await bucket.getFiles({ maxResults: 2, autoPaginate: false });
  const [second] = await bucket.getFiles(next);
  assert.deepEqual([names(first), names(second)], [["a", "b"], ["dir/c"]]);

  await bucket.deleteFiles({ prefix: "dir/" });
  const [left] = await bucket.getFiles();
  assert.deepEqual(names(left), ["a", "b"]);
});

test("a bucket's policy is replaced", async () => {
  const bucket = await newBucket("policy");
  const binding = { role: "roles/storage.objectViewer", members: ["allUsers"] };
  const [policy] = await bucket.iam.getPolicy();
  await bucket.iam.setPolicy({ ...policy, bindings: [binding] });
  const [stored] = await bucket.iam.getPolicy();
  assert.deepEqual(stored.bindings, [binding]);
});

test("an HMAC key is created, listed and deleted", async () => {
  const [key] = await storage.createHmacKey("gcpsim@gcpsim.iam.gserviceaccount.com");
  const [keys] = await storage.getHmacKeys();
  assert.deepEqual(keys.map((listed) => listed.id), [key.id]);
  await key.setMetadata({ state: "INACTIVE" });
  await key.delete();
  const [left] = await storage.getHmacKeys();
  assert.deepEqual(left, []);
});

test("a signed URL leads to the emulator", async () => {
  const file = (await newBucket("signed")).file("page");
  await file.save("hello");
  const [url] = await file.getSignedUrl({ version: "v4", action: "read", expires: Date.now() + 60_000 });
  assert.equal(new URL(url).origin, process.env.GCPSIM_URL);
  const response = await fetch(url);
  assert.equal(await response.text(), "hello");
});

test("the proxy refuses Node's own fetch of another host", async () => {
  const elsewhere = "https://127.0.0.2:9999/"; // on loopback, in case the proxy is ignored
  await assert.rejects(fetch(elsewhere), (error) => /Proxy response \(403\)/.test(inspect(error, { depth: 5 })));
});
