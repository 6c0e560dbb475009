const OUTSIDE_SETTING =
  /^(OPENAI_|ANTHROPIC_|AWS_|GOOGLE_|CLOUD_ML_|GH_|GITHUB_|CONTROL_CENTER_|DATABASE_URL$|HOST$|PORT$|LOG_LEVEL$)|^(https?|all|no)_proxy$|^(HTTPS?|ALL|NO)_PROXY$/;

/** Removes whatever would let a test reach the developer's own accounts, database or data folder. */
export function cleanEnvironment(environment: NodeJS.ProcessEnv) {
  for (const name of Object.keys(environment)) if (OUTSIDE_SETTING.test(name)) delete environment[name];
  return environment;
}
