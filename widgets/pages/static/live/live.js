// Holds a live page's session open. The server frees the kernel when the socket closes, and closes
// the socket, with a reason, when the kernel is gone.

const REASONS = {
  idle: "This page was left idle, so its place has gone to other readers.",
  died: "The program behind this page has stopped.",
  closed: "The book’s server has stopped.",
};
const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
const address = new URL(`${baseUrl}api/seats/${kernelId}`, location.href);
address.protocol = address.protocol.replace("http", "ws");

new WebSocket(address).addEventListener("close", ({ reason }) => {
  for (const output of document.querySelectorAll(".output.live")) output.inert = true;
  const notice = document.querySelector(".lost");
  notice.hidden = false;
  notice.querySelector("span").textContent = REASONS[reason] ?? "This page has lost its connection.";
});
document.querySelector(".lost button").addEventListener("click", () => location.reload());

// The next script adds JupyterLab's styles. In a layer they serve the widgets, and yield to the book's.
new MutationObserver((changes, observer) => {
  const sheets = changes.flatMap((change) => [...change.addedNodes]).filter((node) => node.localName === "style");
  for (const sheet of sheets) sheet.textContent = `@layer jupyter { ${sheet.textContent} }`;
  if (sheets.length) observer.disconnect();
}).observe(document.head, { childList: true });
