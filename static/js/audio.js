// An offline context may decode before the user has touched the page. Rejects with the server's cause, if it gave one.
export async function decodeSound(url, sampleRate = 48000) {
  const response = await fetch(url);
  if (!response.ok)
    throw new Error(response.headers.get("Content-Type").startsWith("text/plain") ? await response.text() : "");
  return new OfflineAudioContext(1, 1, sampleRate).decodeAudioData(await response.arrayBuffer());
}
