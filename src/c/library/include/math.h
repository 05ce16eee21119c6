// There is no floating point. These are here so that the error comes where one of them is used.
#ifndef _MATH_H
#define _MATH_H

#define M_E 2.71828182845904523536
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_SQRT2 1.41421356237309504880
#define HUGE_VAL 1e999
#define INFINITY 1e999F
#define NAN (0.0F / 0.0F)

double sin(double), cos(double), tan(double), sinh(double), cosh(double), tanh(double);
double asin(double), acos(double), atan(double), atan2(double, double);
double exp(double), log(double), log2(double), log10(double), pow(double, double);
double sqrt(double), cbrt(double), hypot(double, double);
double fabs(double), floor(double), ceil(double), fmod(double, double);
double frexp(double, int *), ldexp(double, int), modf(double, double *);

#endif
