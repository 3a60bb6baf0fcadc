#include "platform/camera.h"

#include <algorithm>
#include <vector>

#include "platform/windows/com.h"

#define NO_DSHOW_STRSAFE
#include <dshow.h>

namespace ks::platform {
namespace {

std::vector<std::string> camera_names() {
  const ComScope com;
  ComPtr<ICreateDevEnum> devices;
  ComPtr<IEnumMoniker> cameras;
  std::vector<std::string> names;
  if (FAILED(
          CoCreateInstance(CLSID_SystemDeviceEnum, nullptr, CLSCTX_INPROC_SERVER, IID_PPV_ARGS(&devices))) ||
      devices->CreateClassEnumerator(CLSID_VideoInputDeviceCategory, &cameras, 0) != S_OK)
    return names;
  for (ComPtr<IMoniker> camera; cameras->Next(1, &camera, nullptr) == S_OK;) {
    ComPtr<IPropertyBag> properties;
    VARIANT name{};
    if (SUCCEEDED(camera->BindToStorage(nullptr, nullptr, IID_PPV_ARGS(&properties))) &&
        SUCCEEDED(properties->Read(L"FriendlyName", &name, nullptr)) && name.vt == VT_BSTR)
      names.push_back(narrow(name.bstrVal));
    VariantClear(&name);
  }
  return names;
}

}  // namespace

const char* camera_format() {
  return "dshow";
}

std::string camera_device(int number) {
  const std::vector<std::string> names = camera_names();
  return number >= 0 && number < std::ssize(names) ? names[number] : "Camera " + std::to_string(number);
}

std::optional<std::string> camera_address(const std::string& device) {
  return std::ranges::count(camera_names(), device) > 0 ? std::optional("video=" + device) : std::nullopt;
}

}  // namespace ks::platform
