#pragma once

#include "platform/streams.hpp"

namespace lifescope {

/// A file that appears whole or not at all. It is written beside its path under a hidden name, and takes the
/// path's place only in commit(). So a full disk or a kill leaves what was there before.
///
/// A stream that is already open, such as standard output, is simply written to, wherever it leads.
class AtomicFile {
public:
    /// Refuses if the path cannot be written.
    explicit AtomicFile(const std::filesystem::path& path);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    [[nodiscard]] Descriptor descriptor() const { return Descriptor{descriptor_}; }
    /// For another program to write to. Refuses for a stream.
    [[nodiscard]] const std::filesystem::path& draft() const;
    void write(std::string_view bytes) const;
    void commit();
    /// Refuses, giving errno as the cause.
    [[noreturn]] void fail() const;

private:
    std::filesystem::path named_;
    std::filesystem::path target_;
    std::filesystem::path draft_;
    int descriptor_ = -1;
};

void writeTextFile(const std::filesystem::path& path, std::string_view text);

/// Refuses now if saving to the path later would fail for want of a folder or permission.
void requireWritable(const std::filesystem::path& path);

bool isWritable(const std::filesystem::path& folder);

}  // namespace lifescope
