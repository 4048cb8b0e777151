// Only checks the page's use of browsers' APIs against the browserslist in package.json.
import compat from "eslint-plugin-compat";

export default [compat.configs["flat/recommended"]];
