/// `vigild`'s command line, declared once for `--help` and the manual.
package enum DaemonUsage {
  package static let summary: String = """
    Holds Vigil's store and serves it on a Unix socket. It runs in the foreground and logs to \
    standard error. SIGHUP reloads the configuration, and SIGTERM ends it.
    """

  package static let options: KeyValuePairs<String, String> = [
    "--backups": "Lists the backups with what each holds, and exits.",
    "--restore [FILE]": """
    Replaces the database with its newest sound backup, or with FILE, and exits. The old file is \
    kept aside.
    """,
    "--new": "Begins an empty store, and exits. The backups stay, and the old file is kept aside.",
    "--version": "Prints the release.",
    "--help": "Prints this help.",
  ]
}
