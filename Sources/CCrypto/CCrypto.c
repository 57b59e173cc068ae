#include "CCrypto.h"

#include <dlfcn.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <pthread.h>
#include <string.h>

// Each function of libcrypto that is used. X(KDF_fetch) stands for EVP_KDF_fetch.
#define FUNCTIONS(X) \
  X(KDF_fetch)       \
  X(KDF_CTX_new)     \
  X(KDF_CTX_free)    \
  X(KDF_derive)      \
  X(aes_256_gcm)     \
  X(CIPHER_CTX_new)  \
  X(CIPHER_CTX_free) \
  X(CIPHER_CTX_ctrl) \
  X(CipherInit_ex)   \
  X(CipherUpdate)    \
  X(CipherFinal_ex)

// A pointer to each, with the type that its header declares.
#define DECLARE(name) __typeof__(EVP_##name) *name;
static struct {
  FUNCTIONS(DECLARE)
} evp;

static EVP_KDF *hkdf;

static void load(void) {
  void *library = dlopen("libcrypto.so.3", RTLD_NOW);
  if (!library) return;

#define RESOLVE(name)                      \
  evp.name = dlsym(library, "EVP_" #name); \
  if (!evp.name) return;
  FUNCTIONS(RESOLVE)

  hkdf = evp.KDF_fetch(NULL, "HKDF", NULL);
}

bool vigil_crypto_load(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load);
  return hkdf != NULL;
}

bool vigil_crypto_derive(const unsigned char *secret, const char *info, unsigned char *output) {
  char digest[] = "SHA256";
  OSSL_PARAM parameters[] = {
      OSSL_PARAM_utf8_string("digest", digest, strlen(digest)),
      OSSL_PARAM_octet_string("key", (void *)secret, vigil_key_size),
      OSSL_PARAM_octet_string("info", (void *)info, strlen(info)),
      OSSL_PARAM_END,
  };
  EVP_KDF_CTX *kdf = evp.KDF_CTX_new(hkdf);
  bool worked = kdf && evp.KDF_derive(kdf, output, vigil_key_size, parameters) > 0;
  evp.KDF_CTX_free(kdf);
  return worked;
}

enum direction { DECRYPT = 0, ENCRYPT = 1 };

static bool run_cipher(enum direction direction, const unsigned char *key, const unsigned char *nonce,
                       const char *context, const unsigned char *input, int size,
                       unsigned char *output, void *tag) {
  EVP_CIPHER_CTX *cipher = evp.CIPHER_CTX_new();
  int written;
  bool worked =
      cipher && evp.CipherInit_ex(cipher, evp.aes_256_gcm(), NULL, key, nonce, direction) &&
      evp.CipherUpdate(cipher, NULL, &written, (const unsigned char *)context, strlen(context)) &&
      evp.CipherUpdate(cipher, output, &written, input, size) &&
      (direction == ENCRYPT ||
       evp.CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_SET_TAG, vigil_tag_size, tag) > 0) &&
      evp.CipherFinal_ex(cipher, output + size, &written) > 0 &&
      (direction == DECRYPT ||
       evp.CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_GET_TAG, vigil_tag_size, tag) > 0);
  evp.CIPHER_CTX_free(cipher);
  return worked;
}

bool vigil_crypto_encrypt(const unsigned char *key, const unsigned char *nonce, const char *context,
                          const unsigned char *input, int size, unsigned char *output) {
  return run_cipher(ENCRYPT, key, nonce, context, input, size, output, output + size);
}

bool vigil_crypto_decrypt(const unsigned char *key, const unsigned char *nonce, const char *context,
                          const unsigned char *input, int size, unsigned char *output) {
  return run_cipher(DECRYPT, key, nonce, context, input, size, output, (void *)(input + size));
}
