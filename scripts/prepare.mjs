// npm runs `prepare` after `npm ci` and `npx` in a checkout too, where a build would only cost minutes. It sets this
// variable only in the clone that it makes to install from a git URL, and runs no `prepack` there.
const isInstallFromGit = Boolean(process.env._PACOTE_NO_PREPARE_);

if (isInstallFromGit) {
  if (process.env.npm_config_global === "true" && process.env.npm_config_install_links !== "true") {
    console.error("npm would link to a temporary clone and then delete it. Run this again with --install-links.");
    process.exit(1);
  }
  // The build installs its tools into the clone, wherever the package is going. It copies the environment on import.
  process.env.npm_config_global = "false";
  const { buildAll } = await import("./build-steps.mjs");
  await buildAll();
}
