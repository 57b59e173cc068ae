// Systems differ in where they put the header.
#if __has_include(<qrcodegen/qrcodegen.h>)
#include <qrcodegen/qrcodegen.h>
#else
#include <qrcodegen.h>
#endif

// Swift cannot read a macro that calls another.
static const size_t vigil_qr_buffer_length = qrcodegen_BUFFER_LEN_MAX;
