appId: app.telar.desktop
productName: Telar
icon: electron/main/images/icon.png
directories:
  output: release
files:
  - dist/{cli,main,preload,renderer}/**
  - '!node_modules/better-sqlite3/{deps,src}/**'
  # Only the grammar's WebAssembly is used.
  - '!node_modules/tree-sitter-powershell/{prebuilds,src}/**'
  - '!node_modules/web-tree-sitter/{debug/**,*.map}'
# The native modules use Node-API and ship their binaries, so one install serves Node and Electron.
npmRebuild: false
electronLanguages: [en, en-US, en-GB, es, es-419]
electronFuses:
  # The packaged `telar` command is this executable, run as Node.
  runAsNode: true
  enableCookieEncryption: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
# A plain folder: an AppImage is mounted at a new path on every start, and hooks need one that stays.
linux:
  target: [dir]
  category: Development
mac:
  target: [dmg]
  category: public.app-category.developer-tools
win:
  target: [nsis]
