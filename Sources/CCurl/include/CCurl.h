// libcurl, loaded on first use so that a daemon which never goes online stays small.
#pragma once
#include <curl/curl.h>
#include <stdbool.h>

/// Loads the library. The other functions may be called only once this has returned true.
bool vigil_curl_load(void);

CURL *vigil_curl_open(void);
void vigil_curl_close(CURL *handle);
CURLcode vigil_curl_set_number(CURL *handle, CURLoption option, long value);
CURLcode vigil_curl_set_pointer(CURL *handle, CURLoption option, const void *value);
CURLcode vigil_curl_set_callbacks(CURL *handle, void *context, curl_write_callback write, curl_xferinfo_callback progress);
CURLcode vigil_curl_perform(CURL *handle, long *status);
const char *vigil_curl_describe(CURLcode code);
struct curl_slist *vigil_curl_append(struct curl_slist *list, const char *header);
void vigil_curl_free_list(struct curl_slist *list);
