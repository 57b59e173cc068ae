#include <sqlite3.h>
#include <stddef.h>

// Swift cannot call a variadic function.
static inline int vigil_checkpoint_on_close(sqlite3 *db, int enabled) {
  return sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !enabled, (int *)0);
}

// Binds a copy of UTF-8 text. Swift cannot import SQLITE_TRANSIENT, which is a cast in a macro.
static inline int vigil_bind_text(sqlite3_stmt *statement, int position, const void *text, size_t size) {
  return sqlite3_bind_text64(statement, position, (const char *)text, size, SQLITE_TRANSIENT, SQLITE_UTF8);
}
