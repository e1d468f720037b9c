#include "models/todaymodel.h"

#include "services/core/text.h"

namespace tw {

TodayModel::TodayModel(Site& site, const PolicyFile& policy)
    : m_reloader(site, [this, &policy]() -> Reloader::Read {
          return [this, limits = policy.current()](Database& database) -> Reloader::Apply {
              Agenda agenda = agendaOf(database, limits.value_or(Policy()));
              if (!limits) {
                  agenda.caveat =
                      joinSentences({agenda.caveat, tr("The policy file cannot be read, so the audits are not looking "
                                                       "for new findings. Open Audits to see why.")});
              }
              return [this, agenda] { set(agenda); };
          };
      }) {
    connect(&m_reloader, &Reloader::failed, this, [this](const QString& message) { set({.caveat = message}); });
    connect(&policy, &PolicyFile::changed, &m_reloader, &Reloader::restart);
    // The cache ages, and rows that were dismissed for some days come back, without any table changing.
    auto* clock = new QTimer(this);
    connect(clock, &QTimer::timeout, &m_reloader, &Reloader::restart);
    clock->start(std::chrono::minutes(1));
    m_reloader.restart();
}

void TodayModel::set(const Agenda& agenda) {
    m_agenda = agenda;
    m_isLoaded = true;
    emit changed();
}

} // namespace tw
