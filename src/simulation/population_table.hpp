#pragma once

#include "core/generation.hpp"
#include "platform/atomic_file.hpp"

namespace lifescope {

/// A file of `generation,population`, with a row every so many generations and one for the last.
class PopulationTable {
public:
    PopulationTable(const std::filesystem::path& path, Generation first, Generation last, BigInteger every)
        : file_(path), due_(std::move(first)), last_(std::move(last)), every_(std::move(every)) {}

    /// The generation of the next row. After the last row, it lies past the end.
    [[nodiscard]] const Generation& due() const { return due_; }
    void add(const Population& population);
    /// The file appears only now.
    void finish();

private:
    AtomicFile file_;
    Generation due_;
    Generation last_;
    BigInteger every_;
    std::string rows_ = "generation,population\n";
};

}  // namespace lifescope
