#pragma once

/* Marks what the shared library exports; everything else is hidden. On Windows, callers need no dllimport. */
#if defined(_WIN32) && defined(IRVET_EXPORTS)
#define IRVET_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define IRVET_API __attribute__((visibility("default")))
#else
#define IRVET_API
#endif
