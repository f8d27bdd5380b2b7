"""What the studio and the host share as web servers: listening, headers, errors, and the page's files."""
