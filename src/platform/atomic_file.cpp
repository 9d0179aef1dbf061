#include "platform/atomic_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <random>

#include "core/refusal.hpp"
#include "platform/destination.hpp"

namespace lifescope {

AtomicFile::AtomicFile(const std::filesystem::path& path) : named_(path) {
    // Saving through a link replaces what it points to, not the link.
    const Destination destination(path);
    target_ = destination.file;
    if (destination.descriptor) {
        descriptor_ = duplicate(Descriptor{*destination.descriptor});
        if (descriptor_ < 0) fail();
        return;
    }

    struct stat old {};
    const bool exists = stat(target_.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        throw Refusal("cannot write {}: it is not a plain file", named_.string());
    if (exists && access(target_.c_str(), W_OK) != 0) fail();

    draft_ = target_.parent_path() / fmt::format(".lifescope-{:08x}.part", std::random_device{}());
    descriptor_ = open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
    if (descriptor_ < 0) fail();
    if (exists) fchmod(descriptor_, old.st_mode & 0777);
}

AtomicFile::~AtomicFile() {
    close(descriptor_);
    if (!draft_.empty()) unlink(draft_.c_str());
}

void AtomicFile::write(std::string_view bytes) const {
    if (!writeAll(descriptor(), bytes)) fail();
}

const std::filesystem::path& AtomicFile::draft() const {
    if (draft_.empty()) throw Refusal("cannot write {}: it is not a plain file", named_.string());
    return draft_;
}

void AtomicFile::commit() {
    if (draft_.empty()) return;
    if (fsync(descriptor_) != 0 || rename(draft_.c_str(), target_.c_str()) != 0) fail();
    draft_.clear();
}

void AtomicFile::fail() const {
    throw Refusal("cannot write {}: {}", named_.string(), std::strerror(errno));
}

void writeTextFile(const std::filesystem::path& path, std::string_view text) {
    AtomicFile file(path);
    file.write(text);
    file.commit();
}

void requireWritable(const std::filesystem::path& path) {
    const AtomicFile trial(path);
}

bool isWritable(const std::filesystem::path& folder) {
    return access(folder.c_str(), W_OK) == 0;
}

}  // namespace lifescope
