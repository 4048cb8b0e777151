// Loads the page, or says that the browser is too old. Even the oldest must be able to parse this.

// The first came with Chromium 85, and the second with Safari 15.4.
if ("replaceAll" in String.prototype && window.HTMLDialogElement) {
  const script = document.createElement("script");
  script.type = "module";
  script.src = "/page/main.js";
  document.head.appendChild(script);
} else {
  /** @type {HTMLElement} */ (document.getElementById("too-old")).hidden = false;
}
