// libcurl, loaded on first use so that a daemon which never goes online stays small.
#pragma once
#include <curl/curl.h>
#include <stdbool.h>

/// Loads the library. The other functions may be called only once this has returned true.
bool vigil_curl_load(void);

// Transfers. Swift cannot call curl_easy_setopt, which is variadic, so each type has a function.
CURL *vigil_curl_open(void);
void vigil_curl_close(CURL *handle);
CURLcode vigil_curl_set_number(CURL *handle, CURLoption option, long value);
CURLcode vigil_curl_set_pointer(CURL *handle, CURLoption option, const void *value);
CURLcode vigil_curl_set_callbacks(CURL *handle, void *context, curl_write_callback write,
                                  curl_xferinfo_callback progress);
/// Allows HTTP and HTTPS, and no other protocol.
CURLcode vigil_curl_allow_only_web(CURL *handle, bool redirects_need_tls);
/// Says how a password may be sent. With both, libcurl waits for the server to ask for one.
CURLcode vigil_curl_allow_schemes(CURL *handle, bool basic, bool digest);

struct vigil_curl_response {
  long status;
  /// A Unix time, or -1.
  long date;
  /// In seconds, or 0.
  curl_off_t retry_after;
  /// What any response on the way to this one asked for.
  bool asked_for_basic;
  bool asked_for_digest;
};
CURLcode vigil_curl_perform(CURL *handle, struct vigil_curl_response *response);
const char *vigil_curl_describe(CURLcode code);

// Lists of headers.
struct curl_slist *vigil_curl_append(struct curl_slist *list, const char *header);
void vigil_curl_free_list(struct curl_slist *list);

// URLs.
CURLU *vigil_curl_url_open(void);
void vigil_curl_url_close(CURLU *url);
/// Sets a part, or removes it if `text` is null, and says whether that worked.
bool vigil_curl_url_set(CURLU *url, CURLUPart part, const char *text);
/// Returns a part for vigil_curl_free, or null if the URL has none.
char *vigil_curl_url_get(CURLU *url, CURLUPart part);
void vigil_curl_free(char *text);
