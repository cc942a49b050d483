// Include this before any Boost.Math header: it pins the choices that would otherwise depend on
// the compiler and the CPU. Boost's calls to exp, log and pow resolve to libm.cpp.
#pragma once

#define BOOST_MATH_STANDALONE
#define BOOST_MATH_NO_LONG_DOUBLE_MATH_FUNCTIONS
#define BOOST_MATH_POLY_METHOD 3
#define BOOST_MATH_RATIONAL_METHOD 3
#define BOOST_MATH_SPECIAL_FUNCTIONS_LANCZOS_SSE2
#define BOOST_MATH_PROMOTE_DOUBLE_POLICY false
#define BOOST_MATH_DOMAIN_ERROR_POLICY ignore_error
#define BOOST_MATH_POLE_ERROR_POLICY ignore_error
#define BOOST_MATH_OVERFLOW_ERROR_POLICY ignore_error
#define BOOST_MATH_EVALUATION_ERROR_POLICY ignore_error
#define BOOST_MATH_ROUNDING_ERROR_POLICY ignore_error
