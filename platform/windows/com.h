#pragma once

#include "platform/windows/win32.h"

#include <objbase.h>
#include <wrl/client.h>

namespace ks::platform {

using Microsoft::WRL::ComPtr;

// Lets this thread use COM while it exists.
class ComScope {
 public:
  ComScope() : started_(SUCCEEDED(CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED))) {}
  ComScope(const ComScope&) = delete;
  ComScope& operator=(const ComScope&) = delete;
  ~ComScope() {
    if (started_) CoUninitialize();
  }

 private:
  bool started_;
};

inline void require(HRESULT result) {
  if (FAILED(result)) throw std::system_error(result, std::system_category());
}

}  // namespace ks::platform
