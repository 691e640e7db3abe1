"""What the demo adds to SimCord's page, so that it can be played on a phone."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_STYLES = """
/* The message box grows as wide as a command's description, which pushes Send off a phone. */
.channel-composer { grid-template-columns: minmax(0, 1fr); }
/* Opening a menu rebuilds every message, and for a moment a picture has no source and no height. The chat
   then scrolls up, the menu leaves the screen, and the page closes it. A blank keeps the picture's size. The
   size of a new picture is not known yet, so its blank takes the greatest height that a picture can have. */
img.embed-image:not([src]) { content: linear-gradient(transparent, transparent); }
img.embed-image:not([src], [height]) { height: 280px; }
.embed-image > .media-lightbox-trigger { width: 100%; }
img.embed-image { object-position: left; }
/* The tools for a bot's developer and the channel's heading take a quarter of a phone's height. */
@media (max-width: 760px) {
  .preview-shell { --toolbar-height: 44px; }
  .preview-toolbar { flex-wrap: nowrap; }
  #messages-toggle, #capture-open, #inspector-toggle, #view-action-output, #back-activity,
  .session-menu, .channel-header { display: none; }
  .viewer-control, #refresh { flex: none; }
  #action-status { flex: 1 1 0; height: 32px; font-size: 10px; line-height: 1.2; white-space: normal; }
  .viewer-control select { max-width: 6.5rem; }
  .channel-composer { margin-bottom: 6px; }
}
"""
_SCRIPT = """
// The page follows the chat only from its very end, so an answer could arrive out of sight. This waits
// until the page is no longer busy, because by then the pictures have their heights.
{
  const [app, chat] = ["preview-app", "channel-timeline"].map((id) => document.getElementById(id));
  let seen = 0n;
  new MutationObserver(() => {
    const newest = BigInt(chat.querySelector(".channel-message:last-child")?.dataset.messageId ?? 0);
    if (app.ariaBusy === "true" || newest <= seen) return;
    seen = newest;
    chat.scrollTop = chat.scrollHeight;
    chat.dispatchEvent(new Event("scroll")); // Otherwise it may restore its old place within this frame.
  }).observe(app, { attributeFilter: ["aria-busy"] });
}
"""
_ADDITIONS = {"/preview.css": _STYLES, "/app.js": _SCRIPT}


@contextmanager
def page_corrected() -> Iterator[None]:
    """The page has no setting for styles or scripts, so ours are added to its files as they are served."""
    from simcord.preview._server import PreviewServer

    server: Any = PreviewServer
    serve = server._static

    async def serve_with_the_additions(self: Any, request: Any) -> Any:
        response = await serve(self, request)
        if request.path in _ADDITIONS:
            response.text += _ADDITIONS[request.path]
        return response

    server._static = serve_with_the_additions
    try:
        yield
    finally:
        server._static = serve
