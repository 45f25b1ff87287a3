import { demonstrate } from "./demonstrate.js";

await demonstrate(console.log);
