// The host's scripts are inlined in the page, so they meet each other and the Rust code through globals.
declare global {
  var likenessAssets: {
    asset(path: string): Promise<Blob>;
    compile(path: string): Promise<WebAssembly.Module>;
  };
}

export {};
