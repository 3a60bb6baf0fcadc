// MinGW's fma rounds more than once, so the simulator would differ from a GPU. The linker sends those calls
// here, and they go on to the system's own C library.

#include "platform/windows/win32.h"

namespace {

template <class Real>
Real system_fma(const char* name, Real a, Real b, Real c) {
  static void* const address = reinterpret_cast<void*>(
      GetProcAddress(LoadLibraryExW(L"ucrtbase.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32), name));
  return reinterpret_cast<Real (*)(Real, Real, Real)>(address)(a, b, c);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker's names
extern "C" double __wrap_fma(double a, double b, double c) {
  return system_fma("fma", a, b, c);
}

extern "C" float __wrap_fmaf(float a, float b, float c) {
  return system_fma("fmaf", a, b, c);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
