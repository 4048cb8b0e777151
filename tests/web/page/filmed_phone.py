"""A phone whose camera and clock go frame by frame, so that the machine's speed changes nothing."""

from base64 import b64encode

from vision.reading.overlay import jpeg

# The page's own code takes each frame from a video and sends it. Its reply waits for the next.
FRAME_BY_FRAME = """
  const lens = Object.assign(document.createElement("canvas"), { width: 480, height: 360 });
  navigator.mediaDevices.getUserMedia = async () => {
    const stream = lens.captureStream();
    lens.getContext("2d").fillRect(0, 0, 1, 1);
    return stream;
  };
  let sent = Promise.withResolvers();
  const usual = fetch;
  window.fetch = async (path, how) => {
    const reply = await usual(path, how);
    if (!path.startsWith("/api/frame")) return reply;
    const copy = new Response(await reply.blob(), reply);
    await new Promise(sent.resolve);
    return copy;
  };
  let began;
  window.film = async ([jpeg, time]) => {
    const goOn = await sent.promise;
    const picture = Object.assign(new Image(), { src: `data:image/jpeg;base64,${jpeg}` });
    await picture.decode();
    lens.getContext("2d").drawImage(picture, 0, 0);
    await new Promise((shown) => document.querySelector("video").requestVideoFrameCallback(shown));
    began ??= performance.now();
    performance.now = () => began + 1000 * time;
    sent = Promise.withResolvers();
    goOn();
    await sent.promise;
  };
"""


def through(phone):
    """Shows a drawn table to the camera of a page that was opened with `FRAME_BY_FRAME`."""

    def show(picture, time):
        phone.evaluate("(frame) => film(frame)", [b64encode(jpeg(picture, 92)).decode(), time])

    return show
