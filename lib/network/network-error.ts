import { AppError } from "@/lib/app-error";

/** A proxy or a certificate stopped a request before any of it reached the server. */
export class NetworkError extends AppError {
  constructor(
    message: string,
    /** Another try may work, with no change of settings. */
    readonly isPassing = false,
  ) {
    super("upstream", message);
  }
}

export function untrustedCertificate(target: URL, reason: string): NetworkError {
  return new NetworkError(
    `The certificate of ${target.host} is not trusted (${reason}). If a private authority signed it, set NODE_EXTRA_CA_CERTS to a PEM file with that authority's certificate, and start again.`,
  );
}
