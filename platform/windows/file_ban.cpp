// Windows has no limit on open files that a process could lower. So the entries through which the loaded
// modules call CreateFile are pointed at a refusal for a while.

#include <array>
#include <span>
#include <vector>

#include "platform/helper.h"
#include "platform/windows/win32.h"

#include <psapi.h>

namespace ks::platform {
namespace {

// On x86-64 the caller clears the arguments away, so this can stand in for functions with any number.
HANDLE WINAPI refuse_to_open() {
  SetLastError(ERROR_TOO_MANY_OPEN_FILES);
  return INVALID_HANDLE_VALUE;
}

// Sets an entry of a table of imports, and returns what it held.
ULONG_PTR exchange_import(ULONG_PTR* entry, ULONG_PTR function) {
  DWORD protection = 0;
  if (VirtualProtect(entry, sizeof *entry, PAGE_EXECUTE_READWRITE, &protection) == FALSE) throw_last_error();
  const ULONG_PTR before = std::exchange(*entry, function);
  VirtualProtect(entry, sizeof *entry, protection, &protection);
  return before;
}

void find_imports_that_open(HMODULE module, std::vector<ULONG_PTR*>& entries) {
  char* const base = reinterpret_cast<char*>(module);
  const auto* headers =
      reinterpret_cast<IMAGE_NT_HEADERS*>(base + reinterpret_cast<IMAGE_DOS_HEADER*>(base)->e_lfanew);
  const DWORD table = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
  if (table == 0) return;
  for (auto* library = reinterpret_cast<IMAGE_IMPORT_DESCRIPTOR*>(base + table);
       library->OriginalFirstThunk != 0; ++library) {
    auto* entry = reinterpret_cast<ULONG_PTR*>(base + library->FirstThunk);
    for (auto* name = reinterpret_cast<ULONG_PTR*>(base + library->OriginalFirstThunk); *name != 0;
         ++name, ++entry) {
      if (IMAGE_SNAP_BY_ORDINAL(*name)) continue;
      const std::string_view function = base + *name + offsetof(IMAGE_IMPORT_BY_NAME, Name);
      if (function == "CreateFileW" || function == "CreateFileA" || function == "CreateFile2")
        entries.push_back(entry);
    }
  }
}

}  // namespace

void without_opening_files(const std::function<void()>& work) {
  std::array<HMODULE, 1024> modules{};
  DWORD bytes = 0;
  if (EnumProcessModules(GetCurrentProcess(), modules.data(), sizeof modules, &bytes) == FALSE)
    throw_last_error();
  std::vector<ULONG_PTR*> entries;
  for (const HMODULE module : std::span(modules).first(std::min(bytes / sizeof(HMODULE), modules.size())))
    find_imports_that_open(module, entries);

  std::vector<ULONG_PTR> before;
  before.reserve(entries.size());
  for (ULONG_PTR* entry : entries)
    before.push_back(exchange_import(entry, reinterpret_cast<ULONG_PTR>(&refuse_to_open)));
  work();
  for (std::size_t i = 0; i < entries.size(); ++i) exchange_import(entries[i], before[i]);
}

}  // namespace ks::platform
