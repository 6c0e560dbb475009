/** The user whom `control-center login-link` signs in: whoever runs the installation. */
export const OWNER_ID = "owner";
