#pragma once

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>

namespace lifescope {

/// An array of plain values that may grow to most of the memory. A std::vector would hold it twice to move
/// it, where realloc() moves the pages.
template <class Value>
class Buffer {
public:
    static_assert(std::is_trivially_copyable_v<Value>);

    Buffer() = default;
    Buffer(Buffer&& other) noexcept { *this = std::move(other); }
    Buffer& operator=(Buffer&& other) noexcept {
        std::swap(values_, other.values_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
        return *this;
    }
    ~Buffer() { std::free(values_); }

    [[nodiscard]] std::size_t size() const { return size_; }
    Value& operator[](std::size_t index) { return values_[index]; }
    const Value& operator[](std::size_t index) const { return values_[index]; }

    void makeRoomFor(std::size_t more) {
        if (size_ + more > capacity_) setCapacity(size_ + more + capacity_ / 4);
    }
    /// There must be room.
    void append(const Value* values, std::size_t count) {
        std::copy_n(values, count, values_ + size_);
        size_ += count;
    }
    /// New values are 0.
    void growTo(std::size_t size) {
        if (size <= size_) return;
        makeRoomFor(size - size_);
        std::fill(values_ + size_, values_ + size, Value{});
        size_ = size;
    }
    /// Gives the rest back.
    void shrinkTo(std::size_t size) {
        size_ = size;
        setCapacity(std::max<std::size_t>(size, 1));
    }

private:
    void setCapacity(std::size_t capacity) {
        void* moved = std::realloc(values_, capacity * sizeof(Value));
        if (moved == nullptr) throw std::bad_alloc();
        values_ = static_cast<Value*>(moved);
        capacity_ = capacity;
    }

    Value* values_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

}  // namespace lifescope
