#define CURL_DISABLE_TYPECHECK
#define CURL_DISABLE_DEPRECATION
#include "CCurl.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <strings.h>

// Each function of libcurl that is used. X(easy_init) stands for curl_easy_init.
#define FUNCTIONS(X) \
  X(global_init)     \
  X(free)            \
  X(getdate)         \
  X(easy_init)       \
  X(easy_cleanup)    \
  X(easy_setopt)     \
  X(easy_perform)    \
  X(easy_getinfo)    \
  X(easy_strerror)   \
  X(slist_append)    \
  X(slist_free_all)  \
  X(url)             \
  X(url_cleanup)     \
  X(url_set)         \
  X(url_get)

// A pointer to each, with the type that curl.h declares.
#define DECLARE(name) __typeof__(curl_##name) *name;
static struct {
  FUNCTIONS(DECLARE)
} curl;

static bool loaded;

static void load(void) {
  void *library = dlopen("libcurl.so.4", RTLD_NOW);
  if (!library) library = dlopen("libcurl-gnutls.so.4", RTLD_NOW);
  if (!library) return;

#define RESOLVE(name)                       \
  curl.name = dlsym(library, "curl_" #name); \
  if (!curl.name) return;
  FUNCTIONS(RESOLVE)

  loaded = curl.global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK;
}

bool vigil_curl_load(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load);
  return loaded;
}

CURL *vigil_curl_open(void) { return curl.easy_init(); }

void vigil_curl_close(CURL *handle) { curl.easy_cleanup(handle); }

CURLcode vigil_curl_set_number(CURL *handle, CURLoption option, long value) {
  return curl.easy_setopt(handle, option, value);
}

CURLcode vigil_curl_set_pointer(CURL *handle, CURLoption option, const void *value) {
  return curl.easy_setopt(handle, option, value);
}

CURLcode vigil_curl_set_callbacks(CURL *handle, void *context, curl_write_callback write,
                                  curl_xferinfo_callback progress) {
  CURLcode code = curl.easy_setopt(handle, CURLOPT_WRITEFUNCTION, write);
  if (code == CURLE_OK) code = curl.easy_setopt(handle, CURLOPT_WRITEDATA, context);
  if (code == CURLE_OK) code = curl.easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, progress);
  if (code == CURLE_OK) code = curl.easy_setopt(handle, CURLOPT_XFERINFODATA, context);
  if (code == CURLE_OK) code = curl.easy_setopt(handle, CURLOPT_NOPROGRESS, 0L);
  return code;
}

// These options are deprecated, but their successors came only with libcurl 7.85.
CURLcode vigil_curl_allow_only_web(CURL *handle, bool redirects_need_tls) {
  long web = CURLPROTO_HTTP | CURLPROTO_HTTPS;
  CURLcode code = curl.easy_setopt(handle, CURLOPT_PROTOCOLS, web);
  if (code != CURLE_OK) return code;
  long redirects = redirects_need_tls ? CURLPROTO_HTTPS : web;
  return curl.easy_setopt(handle, CURLOPT_REDIR_PROTOCOLS, redirects);
}

CURLcode vigil_curl_allow_schemes(CURL *handle, bool basic, bool digest) {
  return curl.easy_setopt(handle, CURLOPT_HTTPAUTH,
                          (basic ? CURLAUTH_BASIC : 0) | (digest ? CURLAUTH_DIGEST : 0));
}

// curl_easy_header would do this, but came only with libcurl 7.83.
static size_t note_date(char *header, size_t size, size_t length, void *date) {
  static const char name[] = "Date:";
  const size_t name_length = sizeof name - 1;
  if (length > name_length && strncasecmp(header, name, name_length) == 0) {
    // A header does not end in a zero byte.
    char value[64];
    snprintf(value, sizeof value, "%.*s", (int)(length - name_length), header + name_length);
    *(long *)date = curl.getdate(value, NULL);
  }
  return size * length;
}

CURLcode vigil_curl_perform(CURL *handle, struct vigil_curl_response *response) {
  long offered = 0;
  response->date = -1;
  CURLcode code = curl.easy_setopt(handle, CURLOPT_HEADERFUNCTION, note_date);
  if (code == CURLE_OK) code = curl.easy_setopt(handle, CURLOPT_HEADERDATA, &response->date);
  if (code == CURLE_OK) code = curl.easy_perform(handle);
  if (code == CURLE_OK) code = curl.easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &response->status);
  if (code == CURLE_OK) code = curl.easy_getinfo(handle, CURLINFO_RETRY_AFTER, &response->retry_after);
  if (code == CURLE_OK) code = curl.easy_getinfo(handle, CURLINFO_HTTPAUTH_AVAIL, &offered);
  response->asked_for_basic = offered & CURLAUTH_BASIC;
  response->asked_for_digest = offered & CURLAUTH_DIGEST;
  return code;
}

const char *vigil_curl_describe(CURLcode code) { return curl.easy_strerror(code); }

struct curl_slist *vigil_curl_append(struct curl_slist *list, const char *header) {
  return curl.slist_append(list, header);
}

void vigil_curl_free_list(struct curl_slist *list) { curl.slist_free_all(list); }

CURLU *vigil_curl_url_open(void) { return curl.url(); }

void vigil_curl_url_close(CURLU *url) { curl.url_cleanup(url); }

bool vigil_curl_url_set(CURLU *url, CURLUPart part, const char *text) {
  // Some servers list the path of a folder with its spaces as they are.
  return curl.url_set(url, part, text, CURLU_ALLOW_SPACE) == CURLUE_OK;
}

char *vigil_curl_url_get(CURLU *url, CURLUPart part) {
  char *text = NULL;
  return curl.url_get(url, part, &text, 0) == CURLUE_OK ? text : NULL;
}

void vigil_curl_free(char *text) { curl.free(text); }
