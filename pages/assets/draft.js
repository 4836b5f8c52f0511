// The draft for the customer, with a button that copies it. The text is only ever set as text.
export default function ({ data, parentElement }) {
  const text = parentElement.querySelector("pre");
  const button = parentElement.querySelector("button");
  const details = parentElement.querySelector("details");
  if (text.textContent !== data.text) {
    text.textContent = data.text;
    details.open = data.open;
  }
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(data.text);
      button.textContent = "Copied";
    } catch {
      // Browsers keep the clipboard from pages that are neither local nor served over TLS.
      details.open = true;
      getSelection().selectAllChildren(text);
      button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
    }
    setTimeout(() => (button.textContent = "Copy draft"), 2000);
  };
}
