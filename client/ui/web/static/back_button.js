// This module makes the browser's Back close a sheet, by keeping one entry in the history for it.

let closeSheet; // set while a sheet is open
let removing = false; // the entry is being taken out by the page, not by the player

export function followSheet(close) {
  closeSheet = close;
  if (removing || Boolean(close) === Boolean(history.state?.sheet)) return;
  if (close) history.pushState({ sheet: true }, "");
  else {
    removing = true;
    history.back();
  }
}

addEventListener("popstate", () => {
  const byPlayer = !removing && !history.state?.sheet;
  removing = false;
  if (byPlayer) closeSheet?.();
  else followSheet(closeSheet);
});
