import { find } from "./page.js";

find("#print", HTMLButtonElement).addEventListener("click", () => print());
