/** The headers of a browser that was sent these `Set-Cookie` values. */
export function withCookies(cookies: string[]) {
  return new Headers({ cookie: cookies.map((cookie) => cookie.split(";")[0]).join("; ") });
}
