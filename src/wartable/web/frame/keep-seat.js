// A QR scanner's own browser hands Safari the address, but not the cookie. So a seat's secret stays after the #,
// which is sent to no server, and a browser with no cookie makes the seat's link of it again.
{
  const [seat, save] = location.pathname.match(/^\/(?:battles|wars)\/([^/]+)\/seats\/\d+\//) ?? [];
  const secret = new URLSearchParams(location.hash.slice(1)).get("seat");
  const keep = () => history.replaceState(null, "", `${location.pathname}${location.search}#seat=${sessionStorage[seat]}`);
  const isNew = seat && secret && secret !== sessionStorage[seat];
  if (isNew) sessionStorage[seat] = secret;

  if ("noKey" in document.currentScript.dataset) {
    if (isNew) location.replace(`${seat}?key=${save}.${encodeURIComponent(secret)}`);
  } else if (seat && sessionStorage[seat]) {
    keep();
    document.addEventListener("wartable:update", keep);
  }
}
