// A page that is drawn anew when there is news, such as a player's army, or a knock that the GM has answered.
import { keepAsking } from "./line.js";

const { news, mark, then } = document.querySelector("[data-news]").dataset;

function hear() {
  if (then) location.replace(then);
  else location.reload();
  return new Promise(() => {}); // there is nothing more to ask on this page
}

keepAsking(news, { mark }, { hear });
