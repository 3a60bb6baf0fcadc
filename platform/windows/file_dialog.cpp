#include "platform/file_dialog.h"

#include <array>

#include "platform/paths.h"
#include "platform/windows/com.h"

#include <shobjidl.h>

namespace ks::platform {
namespace {

std::optional<std::filesystem::path> path_of(IShellItem& item) {
  wchar_t* name = nullptr;
  if (FAILED(item.GetDisplayName(SIGDN_FILESYSPATH, &name))) return std::nullopt;
  const std::unique_ptr<wchar_t, decltype(&CoTaskMemFree)> text(name, CoTaskMemFree);
  return name;
}

// The system's dialog picks either files or folders. This is a button in it that takes the selected folder,
// or else the listed one.
class FolderButton final : public IFileDialogEvents, public IFileDialogControlEvents {
 public:
  explicit FolderButton(IFileDialog& dialog) : dialog_(dialog) { require(dialog.Advise(this, &cookie_)); }
  FolderButton(const FolderButton&) = delete;
  FolderButton& operator=(const FolderButton&) = delete;
  ~FolderButton() { dialog_.Unadvise(cookie_); }

  const std::optional<std::filesystem::path>& chosen() const { return chosen_; }

  STDMETHODIMP OnButtonClicked(IFileDialogCustomize*, DWORD) override {
    ComPtr<IShellItem> item;
    std::error_code missing;
    if (SUCCEEDED(dialog_.GetCurrentSelection(&item))) chosen_ = path_of(*item.Get());
    if (!chosen_ || !std::filesystem::is_directory(*chosen_, missing))
      chosen_ = SUCCEEDED(dialog_.GetFolder(&item)) ? path_of(*item.Get()) : std::nullopt;
    return chosen_ ? dialog_.Close(HRESULT_FROM_WIN32(ERROR_CANCELLED)) : S_OK;
  }

  STDMETHODIMP QueryInterface(REFIID wanted, void** found) override {
    *found = nullptr;
    if (wanted == __uuidof(IUnknown) || wanted == __uuidof(IFileDialogEvents))
      *found = static_cast<IFileDialogEvents*>(this);
    if (wanted == __uuidof(IFileDialogControlEvents)) *found = static_cast<IFileDialogControlEvents*>(this);
    return *found != nullptr ? S_OK : E_NOINTERFACE;
  }
  // It outlives the dialog's use of it, and so counts no references.
  STDMETHODIMP_(ULONG) AddRef() override { return 1; }
  STDMETHODIMP_(ULONG) Release() override { return 1; }

  STDMETHODIMP OnFileOk(IFileDialog*) override { return S_OK; }
  STDMETHODIMP OnFolderChanging(IFileDialog*, IShellItem*) override { return S_OK; }
  STDMETHODIMP OnFolderChange(IFileDialog*) override { return S_OK; }
  STDMETHODIMP OnSelectionChange(IFileDialog*) override { return S_OK; }
  STDMETHODIMP OnTypeChange(IFileDialog*) override { return S_OK; }
  STDMETHODIMP OnShareViolation(IFileDialog*, IShellItem*, FDE_SHAREVIOLATION_RESPONSE*) override {
    return E_NOTIMPL;
  }
  STDMETHODIMP OnOverwrite(IFileDialog*, IShellItem*, FDE_OVERWRITE_RESPONSE*) override { return E_NOTIMPL; }
  STDMETHODIMP OnItemSelected(IFileDialogCustomize*, DWORD, DWORD) override { return S_OK; }
  STDMETHODIMP OnCheckButtonToggled(IFileDialogCustomize*, DWORD, BOOL) override { return S_OK; }
  STDMETHODIMP OnControlActivating(IFileDialogCustomize*, DWORD) override { return S_OK; }

 private:
  IFileDialog& dialog_;
  DWORD cookie_ = 0;
  std::optional<std::filesystem::path> chosen_;
};

// Saving offers each format by itself, and opening offers all at once.
void offer_types(IFileDialog& dialog, const FileQuestion& question) {
  if (question.extensions.empty()) return;
  std::vector<std::wstring> patterns;
  std::wstring all;
  for (const std::string& extension : question.extensions)
    all += patterns.emplace_back(L"*" + wide(extension)) + L';';
  all.pop_back();
  std::vector<COMDLG_FILTERSPEC> types;
  if (question.new_name) {
    for (const std::wstring& pattern : patterns) types.push_back({pattern.c_str(), pattern.c_str()});
    // With any default, the dialog ends a bare name in the chosen type's extension.
    require(dialog.SetDefaultExtension(patterns.front().c_str() + 2));
  } else {
    types = {{L"Files that suit", all.c_str()}, {L"All files", L"*.*"}};
  }
  require(dialog.SetFileTypes(static_cast<UINT>(types.size()), types.data()));
}

}  // namespace

bool has_file_dialog() {
  return true;
}

std::optional<std::filesystem::path> ask_for_file(const FileQuestion& question) {
  const ComScope com;
  ComPtr<IFileDialog> dialog;
  require(CoCreateInstance(question.new_name ? CLSID_FileSaveDialog : CLSID_FileOpenDialog, nullptr,
                           CLSCTX_INPROC_SERVER, IID_PPV_ARGS(&dialog)));
  require(dialog->SetOptions(FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR | FOS_PATHMUSTEXIST |
                             (question.new_name ? FOS_OVERWRITEPROMPT : FOS_FILEMUSTEXIST)));
  require(dialog->SetTitle(wide(question.title).c_str()));
  offer_types(*dialog.Get(), question);
  if (question.new_name) require(dialog->SetFileName(wide(*question.new_name).c_str()));
  if (ComPtr<IShellItem> folder; !question.folder.empty() && SUCCEEDED(SHCreateItemFromParsingName(
                                                                 platform::absolute(question.folder).c_str(),
                                                                 nullptr, IID_PPV_ARGS(&folder))))
    dialog->SetFolder(folder.Get());

  ComPtr<IFileDialogCustomize> extras;
  require(dialog.As(&extras));
  if (question.takes_folder) require(extras->AddPushButton(1, L"Open this &folder"));
  if (!question.problem.empty()) require(extras->AddText(2, wide(question.problem).c_str()));
  const FolderButton folder_button(*dialog.Get());

  const HRESULT shown = dialog->Show(GetActiveWindow());
  if (folder_button.chosen() || shown == HRESULT_FROM_WIN32(ERROR_CANCELLED)) return folder_button.chosen();
  require(shown);
  ComPtr<IShellItem> file;
  require(dialog->GetResult(&file));
  return path_of(*file.Get());
}

}  // namespace ks::platform
