// Asks for a file. The input lives in the page, or an iPhone may never say what was picked.
const input = document.createElement("input");
input.type = "file";
input.hidden = true;
document.body.append(input);

/**
 * @param {string} accept the kinds of file to offer
 * @returns {Promise<File>} never settled if the player cancels
 */
export function pickFile(accept) {
  return new Promise((resolve) => {
    input.accept = accept;
    input.value = ""; // or picking the same name again would be no change
    input.onchange = () => {
      if (input.files?.length) resolve(input.files[0]);
    };
    input.click();
  });
}
