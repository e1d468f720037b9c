#pragma once

#include "models/policyfile.h"
#include "models/reloader.h"
#include "services/today/agenda.h"

namespace tw {

/// The rows of Today for the open site. It stays up to date while other pages are shown, for the side bar's count.
class TodayModel : public QObject {
    Q_OBJECT

public:
    TodayModel(Site& site, const PolicyFile& policy);

    bool isLoaded() const { return m_isLoaded; }
    const Agenda& agenda() const { return m_agenda; }

signals:
    void changed();

private:
    void set(const Agenda& agenda);

    Agenda m_agenda;
    bool m_isLoaded = false;
    Reloader m_reloader;
};

} // namespace tw
