// Every word that the views show, in English. The other catalogues must have the same shape.
export * from "./board";
export * from "./feel";
export * from "./forecast";
export * from "./kit";
export * from "./lens";
export * from "./panel";
export * from "./review";
export * from "./site";
export * from "./tour";
