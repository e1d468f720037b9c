#pragma once

#include "services/core/commandline.h"
#include "ui/kit/fields.h"

#include <QPointer>
#include <QWidget>

namespace tw {

/// One tab of the Settings window.
class SettingsPage : public QWidget, public Fields {
    Q_OBJECT

public:
    SettingsPage();

    /// Saves the user's changes. If it throws, the Settings window stays open.
    virtual void save() = 0;
    /// The commands that make the same settings on the command line. Empty if there are none.
    virtual QList<CommandLine> commands() const { return {}; }

private:
    explicit SettingsPage(QFormLayout* form);
};

/// The tabs that the window and the features have registered.
class SettingsPages {
public:
    struct Tab {
        QString id;
        QString title;
        /// What can be set on the tab. The palette searches this text.
        QString about;
    };

    QList<Tab> tabs() const;
    /// The tab lasts as long as `owner`.
    void add(QObject* owner, const Tab& tab, const std::function<SettingsPage*()>& make);
    /// Opens the Settings window at the tab with this id, or at the first. The window closes if the owner of any tab is
    /// destroyed.
    void open(QWidget* parent, const QString& id = {});

private:
    struct Entry {
        QPointer<QObject> owner;
        Tab tab;
        std::function<SettingsPage*()> make;
    };

    QList<Entry> m_entries;
};

} // namespace tw
