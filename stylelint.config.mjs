// Only checks the page's styles against the browserslist in package.json.
const features = [
  // A browser without these keeps its own colours, focus ring and text size.
  "properties.accent-color",
  "selectors.focus-visible",
  "properties.text-size-adjust",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: { "plugin/browser-compat": [true, { allow: { features, partialImplementation: true } }] },
};
