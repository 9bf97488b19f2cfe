/* The specification's tables of types. Each applies X to a type's name and to the type. */
#ifndef TYPES_H
#define TYPES_H

#define FLOAT_TYPES(X) X(float, float) X(double, double)
#define REAL_TYPES(X) FLOAT_TYPES(X) X(longdouble, long double)

__extension__ typedef float _Complex complexf;
__extension__ typedef double _Complex complexd;
#define COMPLEX_TYPES(X) X(complexf, complexf) X(complexd, complexd)

#define SIGNED_TYPES(X) X(int, int) X(long, long) X(longlong, long long)
#define BITWISE_AMO_TYPES(X) \
    X(uint, unsigned) X(ulong, unsigned long) X(ulonglong, unsigned long long) \
    X(int32, int32_t) X(int64, int64_t) X(uint32, uint32_t) X(uint64, uint64_t)
#define AMO_TYPES(X) SIGNED_TYPES(X) BITWISE_AMO_TYPES(X) X(size, size_t) X(ptrdiff, ptrdiff_t)
#define WAIT_TYPES(X) AMO_TYPES(X) X(short, short) X(ushort, unsigned short)
#define SMALL_TYPES(X) X(int8, int8_t) X(int16, int16_t) X(uint8, uint8_t) X(uint16, uint16_t)
#define INTEGER_TYPES(X) WAIT_TYPES(X) SMALL_TYPES(X) X(char, char) X(schar, signed char) X(uchar, unsigned char)
#define RMA_TYPES(X) REAL_TYPES(X) INTEGER_TYPES(X)

#define BITWISE_REDUCE_TYPES(X) \
    SIGNED_TYPES(X) BITWISE_AMO_TYPES(X) SMALL_TYPES(X) X(uchar, unsigned char) X(ushort, unsigned short) X(size, size_t)
#define SET_INTEGER_TYPES(X) SIGNED_TYPES(X) X(short, short)

#endif
