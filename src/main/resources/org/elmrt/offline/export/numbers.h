/* ---- Nothing below is meant for callers. First the kind of number, and where constants lie. ---- */

#define NAME_DOUBLE ${double}
#if NAME_DOUBLE
#if defined(__SIZEOF_DOUBLE__) && __SIZEOF_DOUBLE__ < 8
#error "this compiler's double has 32 bits: export without --double"
#endif
typedef double name_real;
#define NAME_MATH(function) function
#else
typedef float name_real;
#define NAME_MATH(function) function##f
#endif

/* An AVR copies constants into its scarce RAM unless told to keep them in flash, where they need their own loads. */
#ifdef __AVR__
#include <avr/pgmspace.h>
#define NAME_FLASH PROGMEM
#define NAME_READ(constant) pgm_read_float(&(constant))
#define NAME_READ_INT(constant) ((int)pgm_read_word(&(constant)))
#define NAME_LOAD(variable, constant) memcpy_P(&(variable), &(constant), sizeof(variable))
#else
#define NAME_FLASH
#define NAME_READ(constant) (constant)
#define NAME_READ_INT(constant) (constant)
#define NAME_LOAD(variable, constant) ((variable) = (constant))
#endif
