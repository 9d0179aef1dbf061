#include "simulation/population_table.hpp"

#include <utility>

namespace lifescope {

void PopulationTable::add(const Population& population) {
    rows_.append(due_.number.text()).append(",").append(population.text()).append("\n");
    due_ = due_ + (due_ == last_ ? every_ : std::min(every_, due_.until(last_)));
    if (rows_.size() > 1 << 16) file_.write(std::exchange(rows_, {}));
}

void PopulationTable::finish() {
    file_.write(rows_);
    file_.commit();
}

}  // namespace lifescope
