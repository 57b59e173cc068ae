// The ciphers that browsers have too, from OpenSSL's libcrypto. It is loaded on first use, as libcurl
// is, so that a daemon with no phone stays small.
#pragma once
#include <stdbool.h>
#include <stddef.h>

enum { vigil_key_size = 32, vigil_nonce_size = 12, vigil_tag_size = 16 };

/// Loads the library. The other functions may be called only once this has returned true.
bool vigil_crypto_load(void);

/// HKDF with SHA-256 and no salt. `secret` and `output` have `vigil_key_size` bytes.
bool vigil_crypto_derive(const unsigned char *secret, const char *info, unsigned char *output);

/// AES-256-GCM. `output` gets the ciphertext and then the tag.
bool vigil_crypto_encrypt(const unsigned char *key, const unsigned char *nonce, const char *context,
                          const unsigned char *input, int size, unsigned char *output);
/// The reverse, where `size` does not count the tag. It returns false for anything that was altered.
bool vigil_crypto_decrypt(const unsigned char *key, const unsigned char *nonce, const char *context,
                          const unsigned char *input, int size, unsigned char *output);
