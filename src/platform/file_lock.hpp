#pragma once

#include <filesystem>

namespace lifescope {

/// Tells other processes that a file or folder is in use. It ends with the process, however that ends.
class FileLock {
public:
    /// Where the file system has no locks, nothing is held.
    explicit FileLock(const std::filesystem::path& path);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

    static bool isHeld(const std::filesystem::path& path);

private:
    int descriptor_;
};

}  // namespace lifescope
