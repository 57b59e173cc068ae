#define CURL_DISABLE_TYPECHECK
#include "CCurl.h"

#include <dlfcn.h>
#include <pthread.h>

#define FUNCTIONS(X) \
  X(global_init) X(easy_init) X(easy_cleanup) X(easy_setopt) X(easy_perform) X(easy_getinfo) X(easy_strerror) \
  X(slist_append) X(slist_free_all)

#define DECLARE(name) static __typeof__(curl_##name) *name;
FUNCTIONS(DECLARE)

static bool loaded;

static void load(void) {
  void *library = dlopen("libcurl.so.4", RTLD_NOW);
  if (!library) library = dlopen("libcurl-gnutls.so.4", RTLD_NOW);
  if (!library) return;
#define RESOLVE(name) if (!(name = dlsym(library, "curl_" #name))) return;
  FUNCTIONS(RESOLVE)
  loaded = global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK;
}

bool vigil_curl_load(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load);
  return loaded;
}

CURL *vigil_curl_open(void) { return easy_init(); }
void vigil_curl_close(CURL *handle) { easy_cleanup(handle); }
const char *vigil_curl_describe(CURLcode code) { return easy_strerror(code); }
struct curl_slist *vigil_curl_append(struct curl_slist *list, const char *header) { return slist_append(list, header); }
void vigil_curl_free_list(struct curl_slist *list) { slist_free_all(list); }
CURLcode vigil_curl_set_number(CURL *handle, CURLoption option, long value) { return easy_setopt(handle, option, value); }

CURLcode vigil_curl_set_pointer(CURL *handle, CURLoption option, const void *value) {
  return easy_setopt(handle, option, value);
}

CURLcode vigil_curl_set_callbacks(CURL *handle, void *context, curl_write_callback write, curl_xferinfo_callback progress) {
  CURLcode code = easy_setopt(handle, CURLOPT_WRITEFUNCTION, write);
  if (!code) code = easy_setopt(handle, CURLOPT_WRITEDATA, context);
  if (!code) code = easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, progress);
  if (!code) code = easy_setopt(handle, CURLOPT_XFERINFODATA, context);
  return code ? code : easy_setopt(handle, CURLOPT_NOPROGRESS, 0L);
}

CURLcode vigil_curl_perform(CURL *handle, long *status) {
  CURLcode code = easy_perform(handle);
  return code ? code : easy_getinfo(handle, CURLINFO_RESPONSE_CODE, status);
}
