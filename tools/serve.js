// Serves dist/ on the port in PORT, or 8080, or any free one where that is taken.
import { serve } from "./server.js";

const { url } = await serve("dist", { port: Number(process.env.PORT ?? 8080) }).catch(() => serve("dist"));
console.log(`Likeness is at ${url}`);
