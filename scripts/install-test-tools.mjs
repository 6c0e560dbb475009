import { installChromiumFromDebian } from "./browser.mjs";
import { installPostgresClient } from "./postgres-client.mjs";
import { installBubblewrap } from "./system-packages.mjs";

installBubblewrap();
installChromiumFromDebian();
installPostgresClient();
